# Where profiles share a key, the last replaces it whole. So resources and set-resources are left to the gpu profile.
cores: all
show-failed-logs: true
