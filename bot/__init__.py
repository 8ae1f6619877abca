"""The running bot: referee, scheduler, courier and command line. Internal, bar `create_bot`."""
