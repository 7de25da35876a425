"""From a pretrained encoder and labelled questions to a reader."""
