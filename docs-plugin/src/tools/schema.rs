//! A tool's parameters as the plainest JSON Schema. Every character of it is in every request to the model.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::Value;

pub fn of<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft07().with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    let plain = RecursiveTransform(|schema: &mut schemars::Schema| {
        for noise in ["title", "format", "minimum", "default"] {
            schema.remove(noise);
        }
        // An optional parameter is left out, not null.
        if let Some(kind) = schema.get("type").and_then(|kinds| kinds.get(0)).cloned() {
            schema.insert("type".into(), kind);
        }
        if let Some(Value::Array(choices)) = schema.get_mut("enum") {
            choices.retain(|choice| !choice.is_null());
        }
    });
    settings.with_transform(plain).into_generator().into_root_schema_for::<T>().to_value()
}
