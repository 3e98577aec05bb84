"""A task's facts, and a project's levels, episode, events and user."""
