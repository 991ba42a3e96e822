//! The model that a request is for.

use std::fmt;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::diagnostic::Refusal;

#[derive(Debug, Default, Deserialize, JsonSchema)]
pub struct Model {
    #[serde(rename = "providerID")]
    pub provider_id: String,
    #[serde(alias = "modelID")]
    pub id: String,
    pub api: Option<Api>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Api {
    pub npm: Option<String>,
}

impl Model {
    pub fn named(name: &str) -> Result<Self, Refusal> {
        let Some((provider, id)) = name.split_once('/') else {
            return Err(Refusal::bad_request(format!(
                "`{name}` names no provider; write `--model PROVIDER/ID`"
            )));
        };
        Ok(Self {
            provider_id: provider.to_owned(),
            id: id.to_owned(),
            api: None,
        })
    }

    /// Strict chat templates, such as Qwen's on vLLM, reject a second system message.
    pub(super) fn needs_one_system_message(&self) -> bool {
        let Some(api) = &self.api else {
            return false;
        };
        api.npm.as_deref() == Some("@ai-sdk/openai-compatible")
    }
}

impl fmt::Display for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.provider_id, self.id)
    }
}
