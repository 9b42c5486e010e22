package java.util.regex;

class Pattern { static Pattern compile(Object... source); Matcher matcher(CharSequence text); String pattern(); String[] split(Object... text); }
class Matcher { String group(Object... which); String replaceAll(Object next); boolean matches(); boolean find(int... from); }
