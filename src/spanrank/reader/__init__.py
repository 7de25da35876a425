"""The reader: windows, back ends, span decoding and dumps."""
