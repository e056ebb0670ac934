package mrport.harness;

import static mrport.harness.Agent.THIS;
import static mrport.harness.Agent.hook;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Job;

/** The jobs that one run's driver submits: sending them to the local runner, and reporting how they ended. */
final class Jobs {
  private static final String SORT_MB = "mapreduce.task.io.sort.mb";

  private final Run run;
  private final List<Job> submitted = new CopyOnWriteArrayList<>();
  private final Map<Job, Set<String>> inputs = new HashMap<>();

  Jobs(Run run) {
    this.run = run;
  }

  static void prepare() {
    hook("org.apache.hadoop.mapreduce.Cluster", "initialize", 1, 2, (address, conf) -> {
      Run.current.jobs.keepLocal((Configuration) conf);
      return null;
    });
    hook("org.apache.hadoop.mapreduce.JobSubmitter", "submitJobInternal", 1, (job, same) -> {
      Run.current.jobs.submit((Job) job);
      return job;
    });
    // Map outputs of equal size are merged in an order that follows from the job's random id.
    hook("org.apache.hadoop.mapred.LocalJobRunner", "getStagingAreaDir", THIS, (runner, same) -> {
      ((Random) Fields.of(LocalJobRunner.class, "rand").get(runner)).setSeed(0);
      return runner;
    });
    hook("org.apache.hadoop.mapred.Task", "localizeConfiguration", 1, (conf, same) -> {
      dropSchemes((JobConf) conf);
      return conf;
    });
  }

  /** A cluster's tasks get the cache's files as plain paths, which java.io opens. The local runner's get file:/... */
  private static void dropSchemes(JobConf conf) {
    for (String key : List.of("mapreduce.job.cache.local.files", "mapreduce.job.cache.local.archives")) {
      String paths = conf.get(key);
      if (paths != null) {
        conf.set(key, paths.replaceAll("(^|,)file:", "$1"));
      }
    }
  }

  private void keepLocal(Configuration conf) {
    String temp = bookkeeping();
    conf.set("mapreduce.framework.name", "local");
    conf.set("mapreduce.cluster.local.dir", temp + "/local");
    conf.set("mapreduce.jobtracker.staging.root.dir", temp + "/staging");
    conf.set("mapreduce.jobtracker.system.dir", temp + "/system");
    conf.setInt("mapreduce.client.completion.pollinterval", 3);
    conf.setInt("mapreduce.client.progressmonitor.pollinterval", 3);
    conf.unset("mapreduce.job.end-notification.url");
    conf.unset("mapreduce.application.framework.path");
  }

  private synchronized void submit(Job job) throws IOException {
    JobConf conf = (JobConf) job.getConfiguration();
    keepLocal(conf);
    conf.unset("mapreduce.job.jar"); // Its classes are loaded already, and it lies outside the scratch folder.
    if (run.isWarm && conf.getInt(SORT_MB, 0) == 100) { // Clearing the usual buffer takes longer than a small task.
      conf.setInt(SORT_MB, 16);
    }
    String combiner = run.request.get("combiner");
    for (String key : List.of("mapred.combiner.class", "mapreduce.job.combine.class")) {
      if (combiner.equals("never")) {
        conf.unset(key);
      } else if (combiner.equals("often") && conf.get(key) != null) {
        conf.set("mapreduce.job.map.output.collector.class", EagerBuffer.class.getName());
      }
    }
    submitted.add(job);
    inputs.put(job, new TreeSet<>());
    run.arrivals.begin(conf, submitted.size());
  }

  /** What a map opens counts as input of the last job submitted, unless it is one of Hadoop's own files. */
  synchronized void opened(File file) {
    boolean isMap = Thread.currentThread().getName().startsWith("LocalJobRunner Map Task");
    if (isMap && !file.toPath().startsWith(bookkeeping()) && !file.getName().endsWith(".crc")) {
      inputs.get(submitted.get(submitted.size() - 1)).add(file.getPath());
    }
  }

  private String bookkeeping() {
    return run.request.get("temp") + "/.hadoop";
  }

  /** A job that was refused at submit has no report: its driver was given the error. */
  void report() throws IOException {
    for (Job job : submitted) {
      boolean isSuccessful;
      try {
        isSuccessful = job.isSuccessful();
      } catch (IllegalStateException neverRan) {
        continue;
      }
      Map<String, Object> fields = counters(job);
      String output = job.getConfiguration().get("mapreduce.output.fileoutputformat.outputdir");
      fields.put("name", job.getJobName().isEmpty() ? job.getJobID().toString() : job.getJobName());
      fields.put("successful", isSuccessful);
      fields.put("output", output == null ? null : run.scratch.place(new Path(output).toUri()).toString());
      fields.put("authority", output == null ? null : new Path(output).toUri().getAuthority());
      fields.put("reducers", job.getNumReduceTasks());
      fields.put("inputs", inputs.get(job));
      run.journal.add("ended", fields);
    }
  }

  private Map<String, Object> counters(Job job) throws IOException {
    Map<String, Map<String, Long>> groups = new HashMap<>();
    List<String> enums = new ArrayList<>();
    for (CounterGroup group : job.getCounters()) {
      Map<String, Long> values = groups.computeIfAbsent(group.getName(), name -> new HashMap<>());
      for (Counter counter : group) {
        values.put(counter.getName(), counter.getValue());
      }
      if (isEnum(group.getName())) {
        enums.add(group.getName());
      }
    }
    return new HashMap<>(Map.of("counters", groups, "enums", enums));
  }

  private boolean isEnum(String group) {
    try {
      return Class.forName(group, false, run.loader).isEnum();
    } catch (ClassNotFoundException | LinkageError | IllegalArgumentException notAClass) {
      return false;
    }
  }
}
