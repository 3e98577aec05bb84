"""How a model is named."""

from deskwork.errors import BadInput

# Each provider with the variables of which it needs one. Those that search for default cloud credentials (Vertex AI,
# Bedrock, Azure) are left out on purpose, since that search probes a metadata server.
PROVIDERS = {
    "anthropic": ("ANTHROPIC_API_KEY",),
    "google": ("GOOGLE_API_KEY", "GEMINI_API_KEY"),
    "ollama": ("OLLAMA_BASE_URL",),
    "openai": ("OPENAI_API_KEY", "OPENAI_BASE_URL"),
    "openai-chat": ("OPENAI_API_KEY", "OPENAI_BASE_URL"),
    "openai-responses": ("OPENAI_API_KEY", "OPENAI_BASE_URL"),
    "openrouter": ("OPENROUTER_API_KEY",),
    "xai": ("XAI_API_KEY",),
}


def model_name(spec: str) -> str:
    """`PROVIDER:NAME`, without any leading `model:`."""
    provider, _, name = spec.removeprefix("model:").partition(":")
    if not provider or not name:
        raise BadInput(f"a model is named PROVIDER:NAME, such as openai:gpt-5-mini, and not {spec!r}")
    if provider not in PROVIDERS:
        raise BadInput(f"unknown model provider {provider!r}: use one of {', '.join(PROVIDERS)}")
    return f"{provider}:{name}"
