"""The exceptions of java.lang and java.util. Those that the core raises too are its own classes."""

from mrcore.errors import (
    ClassNotFoundException,
    IllegalArgumentException,
    IllegalStateException,
    InterruptedException,
    JavaException,
    NoSuchElementException,
    NumberFormatException,
    ReflectiveOperationException,
    RuntimeException,
    Throwable,
    Unsupported,
    UnsupportedOperationException,
)

__all__ = [
    "ArithmeticException",
    "ArrayIndexOutOfBoundsException",
    "ArrayStoreException",
    "ClassCastException",
    "ClassNotFoundException",
    "CloneNotSupportedException",
    "ConcurrentModificationException",
    "DuplicateFormatFlagsException",
    "EmptyStackException",
    "Error",
    "ExceptionInInitializerError",
    "FormatFlagsConversionMismatchException",
    "FormatterClosedException",
    "IllegalAccessException",
    "IllegalArgumentException",
    "IllegalCallerException",
    "IllegalCharsetNameException",
    "IllegalFormatCodePointException",
    "IllegalFormatConversionException",
    "IllegalFormatException",
    "IllegalFormatFlagsException",
    "IllegalFormatPrecisionException",
    "IllegalFormatWidthException",
    "IllegalMonitorStateException",
    "IllegalStateException",
    "IllegalThreadStateException",
    "IndexOutOfBoundsException",
    "InputMismatchException",
    "InstantiationException",
    "InternalError",
    "InterruptedException",
    "InvalidParameterException",
    "InvocationTargetException",
    "JavaAssertionError",
    "JavaException",
    "LinkageError",
    "MissingFormatArgumentException",
    "MissingFormatWidthException",
    "NegativeArraySizeException",
    "NoClassDefFoundError",
    "NoSuchElementException",
    "NoSuchFieldException",
    "NoSuchMethodException",
    "NullPointerException",
    "NumberFormatException",
    "OutOfMemoryError",
    "PatternSyntaxException",
    "ReflectiveOperationException",
    "RuntimeException",
    "SecurityException",
    "StackOverflowError",
    "StringIndexOutOfBoundsException",
    "Throwable",
    "UnknownError",
    "UnknownFormatConversionException",
    "UnknownMessage",
    "Unsupported",
    "UnsupportedCharsetException",
    "UnsupportedOperationException",
    "VirtualMachineError",
]


class UnknownMessage(str):
    """A message in our words, where Java's own is not known. It may be logged, but a job may not compute with it."""


class ArithmeticException(RuntimeException):
    pass


class ArrayStoreException(RuntimeException):
    pass


class ClassCastException(RuntimeException):
    pass


class IllegalCallerException(RuntimeException):
    pass


class IllegalMonitorStateException(RuntimeException):
    pass


class IllegalThreadStateException(IllegalArgumentException):
    pass


class IndexOutOfBoundsException(RuntimeException):
    pass


class ArrayIndexOutOfBoundsException(IndexOutOfBoundsException):
    pass


class StringIndexOutOfBoundsException(IndexOutOfBoundsException):
    pass


class NegativeArraySizeException(RuntimeException):
    pass


class NullPointerException(RuntimeException):
    pass


class SecurityException(RuntimeException):
    pass


class CloneNotSupportedException(JavaException):
    pass


class IllegalAccessException(ReflectiveOperationException):
    pass


class InstantiationException(ReflectiveOperationException):
    pass


class NoSuchFieldException(ReflectiveOperationException):
    pass


class NoSuchMethodException(ReflectiveOperationException):
    pass


class InvocationTargetException(ReflectiveOperationException):
    java_name = "java.lang.reflect.InvocationTargetException"


class Error(Throwable):
    pass


class JavaAssertionError(Error):
    java_name = "java.lang.AssertionError"


class LinkageError(Error):
    pass


class ExceptionInInitializerError(LinkageError):
    pass


class NoClassDefFoundError(LinkageError):
    pass


class VirtualMachineError(Error):
    pass


class InternalError(VirtualMachineError):
    pass


class OutOfMemoryError(VirtualMachineError):
    pass


class StackOverflowError(VirtualMachineError):
    pass


class UnknownError(VirtualMachineError):
    pass


class ConcurrentModificationException(RuntimeException):
    java_name = "java.util.ConcurrentModificationException"


class EmptyStackException(RuntimeException):
    java_name = "java.util.EmptyStackException"


class InputMismatchException(NoSuchElementException):
    java_name = "java.util.InputMismatchException"


class FormatterClosedException(IllegalStateException):
    java_name = "java.util.FormatterClosedException"


class InvalidParameterException(IllegalArgumentException):
    java_name = "java.security.InvalidParameterException"


class IllegalCharsetNameException(IllegalArgumentException):
    java_name = "java.nio.charset.IllegalCharsetNameException"


class UnsupportedCharsetException(IllegalArgumentException):
    java_name = "java.nio.charset.UnsupportedCharsetException"


class PatternSyntaxException(IllegalArgumentException):
    java_name = "java.util.regex.PatternSyntaxException"


class IllegalFormatException(IllegalArgumentException):
    java_name = "java.util.IllegalFormatException"


class DuplicateFormatFlagsException(IllegalFormatException):
    java_name = "java.util.DuplicateFormatFlagsException"


class FormatFlagsConversionMismatchException(IllegalFormatException):
    java_name = "java.util.FormatFlagsConversionMismatchException"


class IllegalFormatCodePointException(IllegalFormatException):
    java_name = "java.util.IllegalFormatCodePointException"


class IllegalFormatConversionException(IllegalFormatException):
    java_name = "java.util.IllegalFormatConversionException"


class IllegalFormatFlagsException(IllegalFormatException):
    java_name = "java.util.IllegalFormatFlagsException"


class IllegalFormatPrecisionException(IllegalFormatException):
    java_name = "java.util.IllegalFormatPrecisionException"


class IllegalFormatWidthException(IllegalFormatException):
    java_name = "java.util.IllegalFormatWidthException"


class MissingFormatArgumentException(IllegalFormatException):
    java_name = "java.util.MissingFormatArgumentException"


class MissingFormatWidthException(IllegalFormatException):
    java_name = "java.util.MissingFormatWidthException"


class UnknownFormatConversionException(IllegalFormatException):
    java_name = "java.util.UnknownFormatConversionException"
