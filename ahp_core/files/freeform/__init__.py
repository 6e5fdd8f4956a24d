"""JSON, YAML and text that is no table, as sheets that the layouts read like any others."""
