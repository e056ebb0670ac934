// Writes the table of library classes that mrport.port.java reads. Run it with JDK 17:
//
//   java -cp "JARS/*" scripts/TabulateJava.java JARS | xz -9e > mrport/port/java/library/classes.tsv.xz
//
// JARS is the jars folder of pyspark, which holds Hadoop, the logging libraries and commons-lang.
// The first line lists the packages. Each other line is a class:
//   name, modifiers, type parameters, supertypes, then one column for each member.
//   field:   name|modifiers|type
//   method:  name|modifiers|type parameters|parameters|result|throws
// Lists are joined by ";". Types are spelled as Type.getTypeName spells them.

import java.lang.reflect.*;
import java.net.URI;
import java.nio.file.*;
import java.util.*;
import java.util.regex.Pattern;
import java.util.stream.*;

public class TabulateJava {
  /** Packages are taken whole, so that a wildcard import of one is known to supply a name or not. */
  static final Pattern PACKAGES = Pattern.compile(String.join("|",
      "java\\.(io|math|net|sql|text|security|nio(\\.(charset|channels|file(\\.attribute)?))?)",
      "java\\.lang(\\.(annotation|management|ref|reflect))?",
      "java\\.time(\\.(format|temporal))?",
      "java\\.util(\\.(concurrent(\\.(atomic|locks))?|function|jar|logging|regex|stream|zip))?",
      "javax\\.xml\\.(parsers|stream|transform(\\.(dom|stream))?)|org\\.(w3c\\.dom|xml\\.sax(\\.helpers)?)",
      "org\\.apache\\.hadoop\\.(conf|filecache|util(\\.(bloom|hash))?|fs(\\.permission)?)",
      "org\\.apache\\.hadoop\\.io(\\.(compress|serializer))?",
      "org\\.apache\\.hadoop\\.mapred(\\.(jobcontrol|join|lib(\\..*)?))?",
      "org\\.apache\\.hadoop\\.mapreduce(\\.(counters|filecache|task|lib\\..*))?",
      "org\\.(slf4j|apache\\.log4j|apache\\.commons\\.(logging|lang3?(\\.(builder|math|mutable|time|tuple))?))"));
  static final Pattern JARS = Pattern.compile("(hadoop-client-api|slf4j-api|jcl-over|log4j-1|commons-lang).*");
  static final Map<String, String> rows = new TreeMap<>();
  static final Set<String> packages = new TreeSet<>();

  public static void main(String[] args) throws Exception {
    try (Stream<Path> modules = Files.list(FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules"))) {
      for (Path module : modules.toList()) addBelow(module);
    }
    try (Stream<Path> jars = Files.list(Path.of(args[0]))) {
      for (Path jar : jars.filter(path -> JARS.matcher(path.getFileName().toString()).matches()).toList()) {
        addBelow(FileSystems.newFileSystem(jar).getPath("/"));
      }
    }
    System.out.println("packages\t" + String.join(" ", packages));
    rows.values().forEach(System.out::println);
  }

  static void addBelow(Path root) throws Exception {
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
        String name = root.relativize(file).toString().replaceAll("\\.class$", "").replace('/', '.');
        if (name.contains("$") || !PACKAGES.matcher(name.replaceAll("\\.[^.]*$", "")).matches()) continue;
        try {
          Class<?> type = Class.forName(name, false, ClassLoader.getSystemClassLoader());
          if (visible(type.getModifiers())) add(type);
          packages.add(type.getPackageName());
        } catch (LinkageError | TypeNotPresentException error) {
          System.err.println("left out " + name + ": " + error);
        }
      }
    }
  }

  static void add(Class<?> type) {
    if (type == null || rows.containsKey(type.getName())) return;
    List<String> members = new ArrayList<>();
    for (Field field : type.getDeclaredFields()) {
      if (!visible(field.getModifiers())) continue;
      members.add(String.join("|", field.getName(), modifiers(field.getModifiers()), spell(field.getGenericType())));
    }
    for (Method method : type.getDeclaredMethods()) {
      describe(method, method.getName(), method.getGenericReturnType(), members);
    }
    for (Constructor<?> maker : type.getDeclaredConstructors()) describe(maker, "<init>", void.class, members);
    Collections.sort(members);
    Stream<Type> parents = Stream.concat(
        Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()));
    members.addAll(0, List.of(
        type.getName(),
        modifiers(type.getModifiers()) + (type.isEnum() ? " enum" : ""),
        declare(type.getTypeParameters()),
        spell(parents.toArray(Type[]::new))));
    rows.put(type.getName(), String.join("\t", members));

    add(type.getSuperclass());
    add(type.getDeclaringClass());
    for (Class<?> parent : type.getInterfaces()) add(parent);
    for (Class<?> nested : type.getDeclaredClasses()) if (visible(nested.getModifiers())) add(nested);
  }

  static void describe(Executable member, String name, Type result, List<String> members) {
    if (!visible(member.getModifiers()) || member.isSynthetic()) return;
    Type[] parameters = member.getGenericParameterTypes();
    Class<?> owner = member.getDeclaringClass();
    boolean inner = member instanceof Constructor && owner.isMemberClass() && !Modifier.isStatic(owner.getModifiers());
    if (inner && parameters.length == member.getParameterCount()) {
      parameters = Arrays.copyOfRange(parameters, 1, parameters.length); // The first is the enclosing object.
    }
    members.add(String.join("|",
        name,
        modifiers(member.getModifiers()) + (member.isVarArgs() ? " varargs" : ""),
        declare(member.getTypeParameters()),
        spell(parameters),
        spell(result),
        spell(member.getGenericExceptionTypes())));
  }

  static boolean visible(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }

  static String modifiers(int all) {
    return Modifier.toString(all & (Modifier.PUBLIC | Modifier.PROTECTED | Modifier.STATIC | Modifier.FINAL
        | Modifier.ABSTRACT | Modifier.INTERFACE));
  }

  static String spell(Type... types) {
    return Stream.of(types).map(Type::getTypeName).collect(Collectors.joining(";"));
  }

  static String declare(TypeVariable<?>[] variables) {
    return Stream.of(variables)
        .map(variable -> variable.getName() + ":" + spell(variable.getBounds()).replace(';', '&'))
        .collect(Collectors.joining(";"));
  }
}
