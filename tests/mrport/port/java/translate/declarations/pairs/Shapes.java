import java.util.function.DoubleSupplier;

interface Shapes {
  double area();

  enum Unit {
    METRE(1.0),
    FOOT(0.3048);

    final double metres;

    Unit(double metres) {
      this.metres = metres;
    }
  }

  record Square(double side) implements Shapes {
    public double area() {
      return side * side;
    }
  }

  class Settings<T> {
    static final String NAME = System.getProperty("shapes.name");

    T kept;

    DoubleSupplier scaled(Shapes shape, double by) {
      return new DoubleSupplier() {
        public double getAsDouble() {
          return kept == null ? by : shape.area() * by;
        }
      };
    }
  }
}
