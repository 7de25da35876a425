"""What the two rewording attacks share: a guided search and a filter."""
