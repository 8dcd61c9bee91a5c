"""The GM's own files: campaign files, import and export."""
