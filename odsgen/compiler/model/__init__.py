"""The frozen model of a dialect. Back ends and analyses read it, and never see YAML or look up a name."""
