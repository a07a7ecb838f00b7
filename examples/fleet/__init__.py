"""Clusters of simulated machines, with the status model of Cluster API's v1beta2."""
