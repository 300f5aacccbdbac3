"""The fluent form: the language model joins the patterns' sentences, and never sees a value."""
