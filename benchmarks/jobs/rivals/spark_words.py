"""The words job on PySpark's RDDs. Arguments: INPUT OUTPUT REDUCERS"""

import operator
import os
import sys

from pyspark import SparkConf, SparkContext


def main(source, target, reducers):
    conf = SparkConf().set("spark.ui.enabled", "false").set("spark.driver.host", "127.0.0.1")
    os.environ.update(PYSPARK_PYTHON=sys.executable, SPARK_LOCAL_IP="127.0.0.1")
    with SparkContext("local[*]", "words", conf=conf) as spark:
        words = spark.textFile(source).flatMap(str.split)
        counts = words.map(lambda word: (word, 1)).reduceByKey(operator.add, int(reducers))
        counts.map(lambda pair: f"{pair[0]}\t{pair[1]}").saveAsTextFile(target)


if __name__ == "__main__":
    main(*sys.argv[1:])
