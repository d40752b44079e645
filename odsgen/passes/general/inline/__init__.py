"""`--inline`: `order` decides which calls to replace and when, and `splicing` replaces one."""
