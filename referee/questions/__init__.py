"""Questions to the table, and running an action as far as their answers allow."""
