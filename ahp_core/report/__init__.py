"""The report, and the findings that it shares with the pages."""
