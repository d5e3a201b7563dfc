container: docker-daemon:pairwave:latest
