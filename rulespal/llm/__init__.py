"""The optional LLM, behind any OpenAI-compatible endpoint. Nothing that it says goes unchecked."""

from rulespal.llm.endpoint import check

__all__ = ["check"]
