"""UGI from the side that runs an engine: its process, its pipes and the conversation."""
