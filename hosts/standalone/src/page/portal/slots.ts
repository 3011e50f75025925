// What the extensions have registered.
import { type ComponentType, memo } from "react";
import type { Slots } from "../../../../../web-client/src/api/portal.ts";
import { Store, useStore } from "../store.ts";

type SlotName = keyof Slots;
export type Owner = { name: string; t(text: string): string };
/** `key` differs with each registration, so an extension that is loaded again is mounted anew. */
export type Registered<Slot extends SlotName = SlotName> = Slots[Slot] & { slot: Slot; owner: Owner; key: number };

const SLOTS: SlotName[] = ["nav.page", "chat.panel", "chat.tool", "chat.background"];

export const registered = new Store<Registered[]>([]);
let registrations = 0;

export const entriesOf = <Slot extends SlotName>(slot: Slot, all = registered.value) =>
  all.filter((entry) => entry.slot === slot) as Registered<Slot>[];

export const useEntries = <Slot extends SlotName>(slot: Slot) => entriesOf(slot, useStore(registered));

export function register<Slot extends SlotName>(owner: Owner, slot: Slot, entry: Slots[Slot]) {
  if (!SLOTS.includes(slot)) throw new Error(`There is no slot "${slot}"`);
  if (!entry?.id || !entry.component) throw new Error(`An entry for ${slot} needs an id and a component`);
  if (entriesOf(slot).some((each) => each.owner === owner && each.id === entry.id)) {
    throw new Error(`${slot} has an entry "${entry.id}" already`);
  }
  const component = memo(entry.component as ComponentType);
  const added = { ...entry, component, slot, owner, key: ++registrations } as Registered;
  registered.set([...registered.value, added].sort((a, b) => (a.order ?? 0) - (b.order ?? 0)));
  return () => registered.set(registered.value.filter((each) => each !== added));
}

export const fullId = ({ owner, id }: Registered) => `${owner.name}/${id}`;
