// Returns what plan.py says, with each sample's paths as files. A relative path starts at the sheet's folder.
def readPlan(name, scripts) {
    if (!params.samples) {
        error("Give --samples FILE: the sample sheet")
    }
    def sheet = file(params.samples.toString(), glob: false, checkIfExists: true)
    def settings = ["--sheet=${sheet}", "--options=${params.options ?: ''}"]
    def reader = (['python3', '-B', "${scripts}/plan.py", name] + settings).execute()
    reader.outputStream.withStream { input -> input.write(sheet.bytes) }
    def answer = reader.inputStream.getText('UTF-8')
    if (reader.waitFor() != 0) {
        error(reader.errorStream.getText('UTF-8').trim())
    }
    def plan = new groovy.json.JsonSlurperClassic().parseText(answer)
    def samples = plan.samples.collect { id, paths ->
        [id, paths.collect { path -> file(sheet.resolveSibling(path), glob: false, checkIfExists: true) }]
    }
    return plan + [samples: samples]
}
