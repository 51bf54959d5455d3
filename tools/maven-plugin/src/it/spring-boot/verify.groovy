assert new File(basedir, 'build.log').text.contains('Tests run: 1, Failures: 0, Errors: 0, Skipped: 0')

def java = System.getProperty('java.home') + '/bin/java'
def run = new ProcessBuilder(java, '-Dgenet.cache=target/cache', '-jar', 'target/spring-boot-1-genet.jar')
    .directory(basedir).redirectErrorStream(true).start()
def output = run.inputStream.text
assert run.waitFor() == 0 : output
assert output =~ /com.example.Till +: selling tea/
assert output.contains('total 4 in process ') && !output.contains('process ' + run.pid() + '\n')
