process MULTIQC {
    input:
    path sections, stageAs: 'sections/*'
    path settings

    output:
    path 'multiqc_report.html'
    path 'multiqc_report_data'

    script:
    """
    multiqc --config ${settings} --filename multiqc_report.html sections
    """
}
