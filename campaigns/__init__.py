"""What is kept: campaign files, saves, the journal, import and export."""
