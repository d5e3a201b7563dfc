process MULTIQC {
    input:
    path sections, stageAs: 'sections/*'
    path settings
    path scripts

    output:
    path 'multiqc_report.html'
    path 'multiqc_report_data'

    script:
    """
    python3 ${scripts}/check_multiqc.py
    multiqc --config ${settings} --filename multiqc_report.html sections
    """
}
