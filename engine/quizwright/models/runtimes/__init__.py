"""The libraries that run our own models. Each is imported only when a model of its kind is loaded."""
