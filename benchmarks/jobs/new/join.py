"""Joins customers with their orders in the reducer. Arguments: INPUT OUTPUT"""

import sys

from mapreduce import (
    FileOutputFormat,
    IOException,
    Job,
    Mapper,
    MultipleInputs,
    Reducer,
    Text,
    TextInputFormat,
)


class Customers(Mapper):
    def map(self, key, value, context):
        customer, name = str(value).split(",")
        context.write(Text(customer), Text(f"C{name}"))


class Orders(Mapper):
    def map(self, key, value, context):
        order, customer, amount = str(value).split(",")
        context.write(Text(customer), Text(f"O{order},{amount}"))


class Spending(Reducer):
    def reduce(self, key, values, context):
        name, orders = "unknown", []
        for value in values:
            text = str(value)
            if text.startswith("C"):
                name = text[1:]
            else:
                orders.append(text[1:])
        for order in orders:
            context.write(key, Text(f"{name},{order}"))


def main(source, target):
    job = Job.get_instance()
    job.set_reducer_class(Spending)
    job.set_output_key_class(Text)
    job.set_output_value_class(Text)
    job.set_num_reduce_tasks(2)
    MultipleInputs.add_input_path(job, f"{source}/customers", TextInputFormat, Customers)
    MultipleInputs.add_input_path(job, f"{source}/orders", TextInputFormat, Orders)
    FileOutputFormat.set_output_path(job, target)
    # A failed job must still stop the driver.
    if not job.wait_for_completion(True):
        raise IOException("Job failed!")


if __name__ == "__main__":
    main(*sys.argv[1:])
