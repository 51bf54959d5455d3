package dev.genet.system.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.InputRejectedException;
import dev.genet.ShieldKey;
import dev.genet.kit.harness.Outcome;
import dev.genet.system.keys.ModelJob.Shuffled;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each way in which a host can miscount authentic data, against {@code genet decrypt}. */
class WholeJobCheckIT {
  private static final int LINES = 60_000;

  @TempDir Path folder;

  private List<byte[]> first;
  private List<byte[]> second;
  private List<byte[]> input;
  private ModelJob job;
  private int results;

  @BeforeEach
  void encrypt() throws IOException {
    ShieldKey.generate(folder.resolve("keys"), "data");
    Files.createDirectory(folder.resolve("input"));
    first = encrypted("input/first", "to be or not\n".repeat(LINES));
    second = encrypted("input/second", "a b c d e f g h\n");
    input = joined(first, second);
    job = job("job", "--input", "input");
  }

  private Outcome genet(String command, String... arguments) {
    return Outcome.ofGenet(
        Stream.concat(
                Stream.of(command, "--keys", folder + "/keys"),
                Arrays.stream(arguments).map(one -> one.startsWith("-") ? one : folder + "/" + one))
            .toList());
  }

  private List<byte[]> encrypted(String name, String text) throws IOException {
    Files.writeString(folder.resolve("plain"), text);
    genet("encrypt", "plain", name).succeeded();
    return ModelJob.blocksOf(Files.readAllBytes(folder.resolve(name)));
  }

  private ModelJob job(String name, String... options) throws IOException {
    Files.writeString(folder.resolve("plain"), "");
    genet(
            "encrypt",
            joined(List.of(options), List.of("--settings", "plain", name)).toArray(String[]::new))
        .succeeded();
    return new ModelJob(
        folder.resolve("keys"), folder.resolve(name), "mapper Words, reducer Sum", 3);
  }

  private static <T> List<T> joined(List<T> some, List<T> others) {
    return Stream.concat(some.stream(), others.stream()).toList();
  }

  private static <T> List<T> without(int index, List<T> all) {
    return joined(all.subList(0, index), all.subList(index + 1, all.size()));
  }

  private static List<byte[]> blocksIn(List<byte[]> files) {
    return files.stream().flatMap(file -> ModelJob.blocksOf(file).stream()).toList();
  }

  private String stored(List<byte[]> files) throws IOException {
    Path result = Files.createDirectory(folder.resolve("result" + ++results));
    for (int i = 0; i < files.size(); i++) {
      Files.write(result.resolve("part-" + i), files.get(i));
    }
    return result.getFileName().toString();
  }

  private Outcome decrypt(List<byte[]> files, String... options) throws IOException {
    Files.deleteIfExists(folder.resolve("out"));
    return genet(
        "decrypt", joined(List.of(options), List.of(stored(files), "out")).toArray(String[]::new));
  }

  private String refusalOf(List<byte[]> files, String... options) throws IOException {
    Outcome outcome = decrypt(files, options);
    assertThat(outcome.status()).as(outcome.out() + outcome.err()).isEqualTo(1);
    assertThat(folder.resolve("out")).doesNotExist();
    return outcome.err();
  }

  @Test
  void anHonestResultPassesAndSaysWhatWasNotChecked() throws IOException {
    List<byte[]> result = job.count(input);
    Outcome checked = decrypt(result, "--job", "job");
    assertThat(checked.succeeded())
        .startsWith("checked: 2 files of 6 blocks passed through mapper Words, reducer Sum.");
    assertThat(checked.err()).doesNotContain("unchecked");
    assertThat(Files.readAllLines(folder.resolve("out")))
        .hasSize(12)
        .contains("be\t" + LINES, "h\t1");

    assertThat(decrypt(result).err()).contains("unchecked: whether that is your job", "--job");
    assertThat(decrypt(job("unbound").count(input), "--job", "unbound").err())
        .contains("unchecked: whether that is your input", "--input");
    Outcome part = genet("decrypt", stored(result) + "/part-1", "one");
    assertThat(part.succeeded()).isEmpty();
    assertThat(part.err()).contains("only a part of a job's result");
  }

  @Test
  void eachBlockOfTheInputCountsOnce() throws IOException {
    for (int i = 0; i < input.size(); i++) {
      for (List<byte[]> wrong : List.of(without(i, input), joined(input, List.of(input.get(i))))) {
        assertThat(refusalOf(job.count(wrong), "--job", "job")).contains("does not add up");
        assertThat(refusalOf(job.count(wrong))).contains("does not add up");
      }
    }
    assertThat(refusalOf(job.count(joined(without(1, input), List.of(input.get(2))))))
        .contains("does not add up");
  }

  @Test
  void eachFileOfTheInputCountsOnce() throws IOException {
    List<byte[]> other = encrypted("other", "a b c d e f g h\n");
    for (List<byte[]> wrong :
        List.of(first, joined(input, second), joined(first, other), List.<byte[]>of())) {
      assertThat(refusalOf(job.count(wrong), "--job", "job"))
          .contains("comes from other input", "they name 2 files of 6 blocks");
    }
    assertThat(
            refusalOf(joined(job.count(first), List.of(ModelJob.fileOf(second))), "--job", "job"))
        .contains("a file that the job did not write");
    assertThat(refusalOf(List.of(ModelJob.fileOf(input)), "--job", "job"))
        .contains("no account of this job");
  }

  @Test
  void eachPartOfTheResultCountsOnce() throws IOException {
    List<byte[]> result = job.count(input);
    for (int i = 0; i < result.size(); i++) {
      assertThat(refusalOf(without(i, result), "--job", "job")).contains("does not add up");
      assertThat(refusalOf(joined(result, List.of(result.get(i))))).contains("does not add up");
      for (byte[] half : ModelJob.blocksOf(result.get(i))) {
        assertThat(refusalOf(joined(without(i, result), List.of(ModelJob.fileOf(List.of(half))))))
            .contains("is missing, repeated or out of order");
      }
    }
    assertThat(refusalOf(joined(result, result), "--job", "job"))
        .contains("comes from other input");
    assertThat(refusalOf(List.of(), "--job", "job")).contains("no account of this job");

    Outcome salvaged = decrypt(without(0, result), "--unchecked", "--job", "job");
    assertThat(salvaged.succeeded()).isEmpty();
    assertThat(salvaged.err()).startsWith("unchecked: ").contains("does not add up");
    assertThat(folder.resolve("out")).exists();
  }

  @Test
  void aReducerTakesEachShuffledRecordOnceAndInOrder() throws IOException {
    List<Shuffled> all = joined(job.map(first, word -> word), job.map(second, word -> word));
    for (int partition = 0; partition < 3; partition++) {
      int own = partition;
      List<Shuffled> right = job.sortedFor(partition, all);
      for (int i = 0; i < right.size(); i++) {
        if (!right.get(i).isAccount()) {
          for (List<Shuffled> wrong :
              List.of(
                  without(i, right), job.sortedFor(own, joined(right, List.of(right.get(i)))))) {
            assertThatThrownBy(() -> job.reduce(own, wrong))
                .hasMessageContaining("dropped or repeated");
          }
        }
      }
      List<Shuffled> data = right.stream().filter(one -> !one.isAccount()).toList();
      List<Shuffled> accounts = right.stream().filter(Shuffled::isAccount).toList();
      List<Shuffled> descending = new ArrayList<>(data);
      Collections.reverse(descending);
      if (!data.isEmpty() && !Arrays.equals(data.get(0).key(), descending.get(0).key())) {
        assertThatThrownBy(() -> job.reduce(own, joined(accounts, descending)))
            .hasMessageContaining("out of order");
        List<Shuffled> ofNext =
            job.sortedFor((own + 1) % 3, all).stream().filter(Shuffled::isAccount).toList();
        assertThatThrownBy(() -> job.reduce((own + 1) % 3, joined(ofNext, data)))
            .hasMessageContaining("another reducer");
      }
    }
  }

  @Test
  void reducersMayReadDifferentAttemptsThatEmitTheSameKeys() throws IOException {
    List<byte[]> same = new ArrayList<>();
    List<byte[]> varying = new ArrayList<>();
    List<byte[]> lacking = new ArrayList<>();
    for (int partition = 0; partition < 3; partition++) {
      String salt = Integer.toString(partition);
      same.add(job.reduce(partition, job.sortedFor(partition, job.map(input, word -> word))));
      varying.add(
          job.reduce(partition, job.sortedFor(partition, job.map(input, word -> word + salt))));
      lacking.add(
          job.reduce(
              partition,
              job.sortedFor(partition, job.map(partition == 1 ? first : input, word -> word))));
    }
    assertThat(decrypt(same, "--job", "job").succeeded()).startsWith("checked: ");
    assertThat(refusalOf(varying, "--job", "job")).contains("does not add up");
    assertThat(refusalOf(lacking, "--job", "job")).contains("does not add up");
  }

  @Test
  void anotherJobsResultDoesNotPass() throws IOException {
    ModelJob other = job("other", "--input", "input");
    assertThat(refusalOf(other.count(input), "--job", "job")).contains("of another job");
    assertThat(refusalOf(job.count(blocksIn(job.count(input))), "--job", "job"))
        .contains("of another job");
    ModelJob otherMapper =
        new ModelJob(folder.resolve("keys"), folder.resolve("job"), "mapper Other", 0);
    assertThat(refusalOf(joined(job.copy(first), otherMapper.copy(second)), "--job", "job"))
        .contains("of another job", "mapper Other");
    assertThatThrownBy(() -> job.reduce(0, job.sortedFor(0, other.map(input, word -> word))))
        .isInstanceOf(InputRejectedException.class);
  }

  @Test
  void aChainOfJobsIsCheckedAsAWhole() throws IOException {
    ModelJob next = job("next");
    List<byte[]> between = job.count(input);
    List<byte[]> result = next.count(blocksIn(between));
    assertThat(decrypt(result, "--job", "job", "--job", "next").succeeded())
        .contains("Sum; then mapper");
    assertThat(refusalOf(result, "--job", "next", "--job", "job")).contains("of another job");
    assertThat(refusalOf(next.count(blocksIn(without(1, between))))).contains("does not add up");
    assertThat(
            refusalOf(
                joined(next.count(blocksIn(without(1, between))), List.of(between.get(1))),
                "--job",
                "job",
                "--job",
                "next"))
        .contains("a file that the job did not write");
    assertThat(
            refusalOf(
                next.count(joined(blocksIn(job.count(first)), second)),
                "--job",
                "job",
                "--job",
                "next"))
        .contains("of another job");

    List<byte[]> part = without(1, between);
    ModelJob ofPart = job("ofPart", "--input", stored(part));
    assertThat(decrypt(ofPart.count(blocksIn(part)), "--job", "ofPart").succeeded())
        .startsWith("checked: ");
  }

  @Test
  void aJobWithoutReducersIsCheckedWithItsNamedOutputs() throws IOException {
    List<byte[]> result = joined(joined(job.copy(first), job.copy(List.of())), job.copy(second));
    assertThat(decrypt(result, "--job", "job", "--only=sizes").succeeded()).startsWith("checked: ");
    assertThat(Files.readAllLines(folder.resolve("out")))
        .containsExactly("" + 13 * LINES, "0", "16");
    assertThat(decrypt(result, "--only=size").refused()).contains("has no output named size");
    assertThat(refusalOf(without(1, result), "--job", "job")).contains("does not add up");
    assertThat(refusalOf(result.subList(0, 4), "--job", "job")).contains("comes from other input");
  }
}
