package dev.genet.internal.hadoop.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.EnclaveException;
import dev.genet.internal.hadoop.enclave.TaskDriver;
import dev.genet.internal.hadoop.wire.TaskHead;
import dev.genet.internal.host.Adapted;
import dev.genet.internal.wire.Shields;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.lib.input.CombineSequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.CombineTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.LazyOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;

/** Makes a job carry ciphertext, or says why it cannot. The enclave relies on none of this. */
final class ShieldedJob {
  private static final String SETTINGS_FILE = "genet.settings";
  private static final int LARGEST_SETTINGS = 2 << 20;
  private static final String LAZY_FORMAT = "mapreduce.output.lazyoutputformat.outputformat";
  private static final String NAMED_OUTPUT = "mapreduce.multipleoutputs.namedOutput.";
  private static final List<Class<?>> INPUT_FORMATS =
      Arrays.asList(
          TextInputFormat.class,
          CombineTextInputFormat.class,
          ChunkFormats.OfText.class,
          ChunkFormats.OfCombinedText.class,
          SequenceFileInputFormat.class,
          CombineSequenceFileInputFormat.class);

  private ShieldedJob() {}

  static boolean isRequired() {
    return shields().byEntry.containsKey(TaskDriver.class.getName());
  }

  static boolean writesSequenceFiles(Configuration job) {
    return outputFormatOf(job).equals(SequenceFileOutputFormat.class.getName());
  }

  static void prepare(Configuration job) {
    requireEntryClasses(job);
    requireNoOrder(job);
    requireFormats(job);
    requireKeyFile(job);
    job.set(TaskHead.SEALED_SETTINGS, sealedSettingsOf(job));
    job.setClass(MRJobConfig.PARTITIONER_CLASS_ATTR, ShuffledPartitioner.class, Partitioner.class);
    job.setClass(MRJobConfig.MAP_OUTPUT_KEY_CLASS, BytesWritable.class, Object.class);
    job.setClass(MRJobConfig.MAP_OUTPUT_VALUE_CLASS, BytesWritable.class, Object.class);
    job.setClass(
        MRJobConfig.OUTPUT_KEY_CLASS,
        writesSequenceFiles(job) ? BytesWritable.class : Text.class,
        Object.class);
    job.setClass(MRJobConfig.OUTPUT_VALUE_CLASS, NullWritable.class, Object.class);
  }

  private static void requireEntryClasses(Configuration job) {
    boolean reduces = job.getInt(MRJobConfig.NUM_REDUCES, 1) > 0;
    for (Stage stage : Stage.values()) {
      String name = job.get(stage.classSetting);
      boolean runs = stage == Stage.MAP || (reduces && (stage == Stage.REDUCE || name != null));
      if (runs && !stage.isInEnclave(job)) {
        throw refusal(
            stage.classSetting
                + " is "
                + (name == null ? "not set" : name)
                + ", and outside the enclave it would get ciphertext. Give it an <EntryClass>. [GEN705]");
      }
    }
  }

  private static void requireNoOrder(Configuration job) {
    for (String setting :
        Arrays.asList(
            MRJobConfig.KEY_COMPARATOR,
            MRJobConfig.GROUP_COMPARATOR_CLASS,
            MRJobConfig.COMBINER_GROUP_COMPARATOR_CLASS,
            MRJobConfig.PARTITIONER_CLASS_ATTR)) {
      String name = job.getTrimmed(setting, HashPartitioner.class.getName());
      if (!name.equals(HashPartitioner.class.getName())
          && !name.equals(ShuffledPartitioner.class.getName())) {
        throw refusal(
            "the host sorts and partitions ciphertext, so "
                + name
                + " cannot work. Remove "
                + setting
                + ", and sort the decrypted output. [GEN705]");
      }
    }
  }

  private static void requireFormats(Configuration job) {
    String input =
        job.getTrimmed(MRJobConfig.INPUT_FORMAT_CLASS_ATTR, TextInputFormat.class.getName());
    if (INPUT_FORMATS.stream().noneMatch(format -> format.getName().equals(input))
        || job.get("textinputformat.record.delimiter") != null) {
      throw refusal(
          "its input is encrypted text, or the sequence files of a shielded job. Use"
              + " TextInputFormat without a delimiter, or SequenceFileInputFormat. [GEN705]");
    }
    String output = outputFormatOf(job);
    if (!writesSequenceFiles(job)
        && !output.equals(TextOutputFormat.class.getName())
        && !output.equals(NullOutputFormat.class.getName())) {
      throw refusal(
          output
              + " would get ciphertext. Use TextOutputFormat or SequenceFileOutputFormat. [GEN705]");
    }
    job.getPropsWithPrefix(NAMED_OUTPUT)
        .forEach(
            (name, value) -> {
              if (name.endsWith(".format") && !value.equals(TextOutputFormat.class.getName())) {
                throw refusal(
                    "named outputs are encrypted text. Use TextOutputFormat, not "
                        + value
                        + ". [GEN705]");
              }
            });
  }

  /** Genet does not copy a key to a cluster unasked. */
  private static void requireKeyFile(Configuration job) {
    if (shields().owner != null) {
      return;
    }
    String file = shields().insecureKeyFile;
    if (file == null) {
      throw refusal(
          "it has no source of keys. Add <Owner> or <Shields insecureKeyFile=\"...\"/> to genet.xml. [GEN643]");
    }
    Containers.requireShipped(job, file);
  }

  private static String sealedSettingsOf(Configuration job) {
    String file = job.get(SETTINGS_FILE, System.getProperty(SETTINGS_FILE));
    String remedy =
        " Make a file with genet encrypt --settings, and name it with -D"
            + SETTINGS_FILE
            + "=FILE.";
    if (file == null) {
      throw refusal(
          "its tasks read only settings that the data's owner has sealed." + remedy + " [GEN707]");
    }
    try {
      String sealed =
          new File(file).length() > LARGEST_SETTINGS
              ? ""
              : new String(Files.readAllBytes(Paths.get(file)), UTF_8)
                  .replaceAll("[\\s\ufeff]", "");
      if (!sealed.matches("AQ[A-Za-z0-9+/]{44,}={0,2}")) {
        throw refusal(file + " holds no sealed settings." + remedy + " [GEN707]");
      }
      return sealed;
    } catch (IOException e) {
      throw refusal(file + " cannot be read (" + e + ")." + remedy + " [GEN401]");
    }
  }

  private static String outputFormatOf(Configuration job) {
    String format =
        job.getTrimmed(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, TextOutputFormat.class.getName());
    return format.equals(LazyOutputFormat.class.getName())
        ? job.getTrimmed(LAZY_FORMAT, format)
        : format;
  }

  private static Shields shields() {
    return Adapted.boundaryOf(TaskDriver.class).shields;
  }

  private static EnclaveException refusal(String reason) {
    return new EnclaveException("The shielded job cannot be submitted: " + reason);
  }
}
