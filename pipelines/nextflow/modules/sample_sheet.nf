// Returns a job for each sample, with its files in these columns. A relative path starts at the sheet's folder.
def readSampleSheet(path, columns) {
    if (!path) {
        error("Give --samples FILE: a TSV with the columns sample, ${columns.join(', ')}")
    }
    def sheet = file(path, glob: false, checkIfExists: true)
    def lines = sheet.getText('UTF-8').replace('\uFEFF', '').readLines().findAll { line -> line.trim() }
    def table = lines.collect { line -> line.split('\t').toList() }
    if (table.size() < 2) {
        error("${sheet}: there is no sample below the header line")
    }
    def seen = [].toSet()
    return table.tail().collect { fields ->
        def row = [table.head(), fields].transpose().collectEntries()
        def missing = (['sample'] + columns).find { column -> !row[column] }
        if (missing) {
            error("${sheet}: the row of '${fields[0]}' has nothing in a column named '${missing}'")
        }
        if (!(row.sample ==~ /[A-Za-z0-9][A-Za-z0-9._-]*/)) {
            error("${sheet}: name the sample '${row.sample}' with letters, digits and . _ - only")
        }
        if (!seen.add(row.sample)) {
            error("${sheet}: the sample '${row.sample}' appears twice")
        }
        def files = columns.collect { column -> file(sheet.resolveSibling(row[column]), glob: false, checkIfExists: true) }
        [[id: row.sample], files, []]
    }
}
