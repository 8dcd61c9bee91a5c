"""What all pages are made of: boxes, lists, forms, the line editor and themes."""
