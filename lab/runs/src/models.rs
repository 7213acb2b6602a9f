//! The models that a lab can call, and the keys that it must keep to itself.

use anyhow::{Result, ensure};
use engine::Ref;
use lab_model::{Catalog, ModelConfig, Provider, Providers, SHORTEST_KEY, trimmed};
use lab_store::{Record, Store};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The models that can be called.
pub struct Models {
    /// Their settings and prices.
    pub catalog: Catalog,
    /// Who answers for them.
    pub providers: Providers,
    store: Arc<Store>,
}

/// What an id stood for when it first answered. Versions, ratings and cached probes go by the id, so this may not change.
#[derive(PartialEq, Serialize, Deserialize)]
pub(crate) struct Meaning {
    id: String,
    provider: Provider,
    name: String,
    max_tokens: u32,
}

impl From<&ModelConfig> for Meaning {
    fn from(model: &ModelConfig) -> Self {
        Self { id: model.id.clone(), provider: model.provider, name: model.name.clone(), max_tokens: model.max_tokens }
    }
}

impl Record for Meaning {
    const KIND: &'static str = "model";

    fn reference(&self) -> Ref {
        Ref::named(Self::KIND, &self.id)
    }
}

impl Models {
    /// With the `models.toml` of the store's folder as it is now.
    pub fn load(store: Arc<Store>) -> Result<Self> {
        let providers = Providers::new(|name| Some(std::env::var_os(name)?.to_string_lossy().into_owned()));
        Ok(Self { catalog: Catalog::load(store.folder())?, providers, store })
    }

    /// The model with this id, if it can be called: it is priced, its key is set, and it is the model that it was.
    pub fn ready(&self, id: &str) -> Result<ModelConfig> {
        let model = self.catalog.resolve(id)?;
        self.providers.check(&model)?;
        if let Some(first) = self.store.find::<Meaning>(&model.reference())? {
            ensure!(
                first == Meaning::from(&model),
                "this lab's results for {} are of {:?} with max_tokens {}, and models.toml now says otherwise. Put the \
                 entry back, and give the changed one a new name",
                first.id,
                first.name,
                first.max_tokens
            );
        }
        Ok(model)
    }

    /// Each variable of the environment that holds a key, by the catalog or by the look of its name, with that key.
    pub fn keys(&self) -> Vec<(String, String)> {
        let named = self.catalog.key_variables();
        let is_key = |name: &String| {
            named.contains(name)
                || ["KEY", "TOKEN", "SECRET", "PASSWORD"].iter().any(|end| name.to_uppercase().ends_with(end))
        };
        let variables = std::env::vars_os()
            .filter_map(|(name, value)| Some((name.into_string().ok()?, trimmed(value.to_str()?).to_owned())));
        variables.filter(|(name, value)| is_key(name) && value.len() >= SHORTEST_KEY).collect()
    }
}
