"""The ops that only libtensorflow's clients need. A build with PT_TENSORFLOW off leaves them out."""
