import java.util.zip.ZipEntry
import java.util.zip.ZipFile

def home = System.getProperty('java.home')
def java = [home + '/bin/java', "-Dgenet.cache=$basedir/cache", '--enable-native-access=ALL-UNNAMED']
def partitioned = 'the secret of alice\nenclaves: 1\n'
def run = { List command, String folder = '.' ->
  def process = new ProcessBuilder(command*.toString())
      .directory(new File(basedir, folder)).redirectErrorStream(true).start()
  def printed = process.inputStream.text
  assert process.waitFor() == 0 : printed
  printed
}
def inputs = { module ->
  (new File(basedir, "$module/target/genet/provenance.json").text =~ /"name": ?"(.*?\.jar)"/)*.getAt(1)
}

assert run(java + ['-cp', 'shaded/target/shaded-1-genet.jar', 'com.example.Main']) == partitioned
assert inputs('shaded') == ['shaded-1.jar']

// The provided library is in the enclave, and nowhere on the host.
new File(basedir, 'exploded').mkdir()
run([home + '/bin/jar', 'xf', '../web/target/web-1-genet.war'], 'exploded')
assert run(java + ['-cp', 'lib/*:classes', 'com.example.Main'], 'exploded/WEB-INF') == partitioned
assert inputs('web') == ['vault-1.jar', 'commons-io-2.22.0.jar']

def boot = new File(basedir, 'boot/target/boot-1-genet.jar')
assert run(java + ['-jar', boot]) == partitioned
assert inputs('boot').count('vault-1.jar') == 1
assert boot.canExecute() && boot.withReader { it.readLine() } == '#!/bin/bash'
new ZipFile(boot).withCloseable { copy ->
  def nested = copy.entries().findAll { it.name ==~ /BOOT-INF\/lib\/.*\.jar/ }
  assert nested*.method.unique() == [ZipEntry.STORED]
  def index = copy.getInputStream(copy.getEntry('BOOT-INF/classpath.idx')).text
  assert index.contains('"BOOT-INF/lib/vault-1.jar"')
}

// As a container image is built: by layers, which are then laid over one another.
// Boot's tools take no archive that starts with a script.
def bytes = boot.bytes
def start = new String(bytes, 'ISO-8859-1').indexOf('PK\3\4')
new File(basedir, 'bare.jar').bytes = Arrays.copyOfRange(bytes, start, bytes.length)
run(java + ['-Djarmode=tools', '-jar', 'bare.jar', 'extract', '--layers', '--launcher', '--destination', 'layers'])
run(['cp', '-r', 'dependencies/.', 'settings/.', 'application'], 'layers')
assert run(java + ['org.springframework.boot.loader.launch.JarLauncher'], 'layers/application') == partitioned

def log = new File(basedir, 'build.log').text
assert log.count('Finding what each side can reach') == 3
assert log.count('web/target/genet is up to date') == 1
assert log.contains('runs maven-shade-plugin after Genet')
assert log.contains('is no compiler. Use c2, c1 or none.')
assert (log =~ /Removed .*\/(.*?), since this build is not partitioned/)*.getAt(1) ==
    ['shaded-1.jar', 'original-shaded-1.jar', 'web-1.war', 'boot-1.jar', 'boot-1.jar.original']
