"""Characters from GCS, GCA5, stat blocks and foreign rosters, as sheets of the fourth edition."""
