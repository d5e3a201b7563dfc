# Snakemake cannot start Docker containers, so Apptainer runs the image that it takes from the local Docker daemon.
software-deployment-method: apptainer
configfile: image.yaml
