"""Character sheets saved by GCS."""
