"""Joins customers with their orders in the reducer. Arguments: INPUT OUTPUT"""

import sys

from mapred import (
    FileOutputFormat,
    JobClient,
    JobConf,
    Mapper,
    MapReduceBase,
    MultipleInputs,
    Reducer,
    Text,
    TextInputFormat,
)


class Customers(MapReduceBase, Mapper):
    def map(self, key, value, output, reporter):
        customer, name = str(value).split(",")
        output.collect(Text(customer), Text(f"C{name}"))


class Orders(MapReduceBase, Mapper):
    def map(self, key, value, output, reporter):
        order, customer, amount = str(value).split(",")
        output.collect(Text(customer), Text(f"O{order},{amount}"))


class Spending(MapReduceBase, Reducer):
    def reduce(self, key, values, output, reporter):
        name, orders = "unknown", []
        for value in values:
            text = str(value)
            if text.startswith("C"):
                name = text[1:]
            else:
                orders.append(text[1:])
        for order in orders:
            output.collect(key, Text(f"{name},{order}"))


def main(source, target):
    conf = JobConf()
    conf.set_reducer_class(Spending)
    conf.set_output_key_class(Text)
    conf.set_output_value_class(Text)
    conf.set_num_reduce_tasks(2)
    MultipleInputs.add_input_path(conf, f"{source}/customers", TextInputFormat, Customers)
    MultipleInputs.add_input_path(conf, f"{source}/orders", TextInputFormat, Orders)
    FileOutputFormat.set_output_path(conf, target)
    JobClient.run_job(conf)


if __name__ == "__main__":
    main(*sys.argv[1:])
