title: pairwave
no_version_check: true
no_ai: true
show_analysis_paths: false
# Sample names come from the sample sheet, and stay as they are.
fn_clean_sample_names: false
# The heat map of screen comes before the sections of its many samples.
custom_content:
  order: [gene_presence]
