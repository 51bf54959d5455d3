def log = new File(basedir, 'build.log').text

assert log.count('Finding what each side can reach') == 3
assert log.count('is up to date') == 5
assert log =~ /Tests run: 1, Failures: 0, Errors: 0, Skipped: 0.*WalletIT/
assert log =~ /All \d+ files are as signed by CN=Genet development key/
assert log.contains('misspelt.xml:2: There is no class com.example.Walet')
assert log.contains('methods, and maxMethods is 1')
assert log.contains('pom.xml holds no certificate')
assert log.contains('A release cannot be signed with a development key')
assert log.contains('new setting: wallet.mode')
assert log.contains('has changed since')
assert new File(basedir, 'target/genet/provenance.json').text =~ /"coordinates": "com.example:wallet:/
assert !log.contains('not marked as thread-safe')
assert new File(basedir, 'target/genet/runtime/genet/jvm-options.txt').text.contains('-Xmx1073741824')
