"""The small languages inside a definition file: text to syntax trees."""
