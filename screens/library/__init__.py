"""Pages for choosing a campaign or a snapshot."""
