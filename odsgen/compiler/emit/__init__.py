"""The back ends: each turns the model into text, and none reports a mistake."""
