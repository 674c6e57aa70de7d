"""The parts of the Papers page. They load on its first visit, as the figures import much."""
