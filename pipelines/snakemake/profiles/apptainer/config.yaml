# Runs pairwave from pairwave.sif in the working folder, or from --config container=IMAGE.
software-deployment-method: apptainer
