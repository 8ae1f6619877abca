"""Database migrations, run by Alembic at start-up. Internal."""
