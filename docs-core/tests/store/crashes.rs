//! The whole store, failed and cut off at every step of seeded random work.
//!
//! The short form fails each kind of step once. `DOCS_LONG=1` fails every step, and `DOCS_SEEDS=20` runs more scripts.

use crate::kit::{
    disk::{FailingDisk, Failure, LOSSES, WatchedDisk},
    model::{Crash, Model, Site, script},
};
use docs_core::{
    CoreError, DiskError, StoreError, WorkingCopyError,
    fault::{FaultHook, Faults},
};
use fastrand::Rng;
use std::{
    collections::BTreeSet,
    path::Path,
    sync::{Arc, Mutex},
};
use tempfile::TempDir;

/// With the other actions, enough commits for closing to pack.
const SAVES: usize = 2;

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("DOCS_SEEDS").map_or(1, |count| count.parse().unwrap())
}

/// Opens the store again and again, with the first step of recovery failing, then the second, until none does.
async fn recover(root: &Path) -> Site {
    for step in 0.. {
        let disk = Arc::new(FailingDisk::at(step, Failure::Lasting));
        let site = Site::open(root, Faults::new(disk.clone()));
        let scanned = site.scan().await;
        let met_no_fault = disk.failed_at().is_none();
        site.library.close().await;
        if met_no_fault {
            scanned.unwrap();
            break;
        }
    }
    Site::open(root, Faults::default())
}

/// The steps of a script that are failed, counted from 0.
async fn steps_to_fail(seed: u64) -> Vec<usize> {
    let (root, mut random, steps) = (TempDir::new().unwrap(), Rng::with_seed(seed), Arc::new(Mutex::new(Vec::new())));
    let (mut model, noted) = (Model::start(root.path()).await, steps.clone());
    let disk = WatchedDisk::new(root.path(), move |step, _| noted.lock().unwrap().push(step));
    let site = Site::open(root.path(), Faults::new(Arc::new(disk)));
    for action in script(&mut random, SAVES) {
        model.act(&site, action, &mut random, |_| {}).await.unwrap();
    }
    site.library.close().await;
    let (steps, is_long) = (steps.lock().unwrap(), std::env::var("DOCS_LONG").is_ok_and(|long| long == "1"));
    (0..steps.len()).filter(|at| is_long || !steps[at + 1..].contains(&steps[*at])).collect()
}

async fn fail_each_step(failure: Failure) {
    let mut failed = BTreeSet::new();
    for seed in seeds() {
        for step in steps_to_fail(seed).await {
            let (root, mut random) = (TempDir::new().unwrap(), Rng::with_seed(seed));
            let mut model = Model::start(root.path()).await;
            let disk = Arc::new(FailingDisk::at(step, failure));
            let site = Site::open(root.path(), Faults::new(disk.clone()));
            for action in script(&mut random, SAVES) {
                let Err(error) = model.act(&site, action, &mut random, |_| {}).await else { continue };
                let when = format!("seed {seed}, {action:?} failed at step {step}, {:?}", disk.failed_at());
                let (CoreError::Store(StoreError::Disk(cause)) | CoreError::WorkingCopy(WorkingCopyError::Disk(cause))) =
                    &error
                else {
                    panic!("{when}: {error}")
                };
                assert!(matches!(cause, DiskError::Full | DiskError::Other(_)), "{when}: {error}");
                match failure {
                    Failure::Passing => drop(model.check(&site, &when).await),
                    Failure::Lasting => break,
                }
            }
            site.library.close().await;
            let Some(name) = disk.failed_at() else { continue };
            failed.insert(name);
            model.check_with_history(recover(root.path()).await, &format!("seed {seed}, step {step}, {name}")).await;
        }
    }
    for step in ["file has both names", "file removed", "branch written", "indexed", "removing a folded pack"] {
        assert!(failed.contains(step), "{step} never failed");
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn after_a_passing_error_at_any_step_work_goes_on() {
    fail_each_step(Failure::Passing).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn after_a_lasting_error_at_any_step_and_in_recovery_the_store_is_whole() {
    fail_each_step(Failure::Lasting).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_power_loss_at_any_step_keeps_every_acknowledged_revision() {
    for seed in seeds() {
        let (root, mut random) = (TempDir::new().unwrap(), Rng::with_seed(seed));
        let mut model = Model::start(root.path()).await;
        let promised = Arc::new(Mutex::new(model.clone()));
        let crashes = Arc::new(Mutex::new(Vec::new()));
        let disk = Arc::new(WatchedDisk::new(root.path(), {
            let (root, promised, crashes) = (root.path().to_owned(), promised.clone(), crashes.clone());
            move |step, synced| {
                for loss in LOSSES {
                    let when = format!("seed {seed}, {loss:?} lost at {step}");
                    crashes.lock().unwrap().push((
                        Crash::of(&root, synced, loss),
                        promised.lock().unwrap().clone(),
                        when,
                    ));
                }
            }
        }));

        let site = Site::open(root.path(), Faults::new(disk.clone()));
        let promise = |model: &Model| promised.lock().unwrap().clone_from(model);
        for action in script(&mut random, SAVES) {
            model.act(&site, action, &mut random, promise).await.unwrap();
            promise(&model);
            disk.step("answered").unwrap();
        }
        site.library.close().await;

        let crashes = std::mem::take(&mut *crashes.lock().unwrap());
        for (crash, model, when) in crashes {
            model.check_with_history(crash.open(), &when).await;
        }
    }
}
