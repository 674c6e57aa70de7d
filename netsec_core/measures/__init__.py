"""What is measured on a network, and on its partitions."""
