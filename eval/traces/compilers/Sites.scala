// A plugin of Scala 2's compiler. Writes each call that the typer has resolved to TRACE_OUT, as recorders.js reads it.
import java.nio.file._
import scala.tools.nsc.{Global, Phase}
import scala.tools.nsc.plugins.{Plugin, PluginComponent}

class Sites(val global: Global) extends Plugin {
  import global._
  val name = "sites"
  val description = "Lists calls"
  val components = List[PluginComponent](new PluginComponent {
    val global: Sites.this.global.type = Sites.this.global
    val phaseName = "sites"
    val runsAfter = List("typer")
    override val runsBefore = List("patmat")
    def newPhase(previous: Phase) = new StdPhase(previous) {
      def apply(unit: CompilationUnit): Unit = {
        // A method that is passed as a function, as in `xs map f`, has become a lambda that calls it.
        val passed = unit.body.collect { case Function(_, call @ Apply(_, args)) if args.exists(isUnwritten) => treeInfo.dissectApplied(call).core }
        val rows = unit.body.collect {
          case call: RefTree if call.symbol.isMethod && !call.symbol.isAccessor && !passed.contains(call) => row(call)
        }
        Files.write(Paths.get(sys.env("TRACE_OUT")), rows.mkString.getBytes, StandardOpenOption.CREATE, StandardOpenOption.APPEND)
      }
    }
  })

  def row(call: RefTree): String = {
    val callee = call.symbol
    // A primary constructor, and a case class's `apply` and `copy`, are declared by the class.
    val target =
      if (callee.isPrimaryConstructor || callee.isSynthetic && callee.name == nme.copy) callee.owner
      else if (callee.isSynthetic && callee.name == nme.apply) callee.owner.companionClass
      else callee
    val (word, at) = call match {
      case Select(New(made), _) => (callee.owner.decodedName, made.pos)
      case Select(value: RefTree, nme.apply | nme.unapply | nme.unapplySeq) if value.symbol.isModule && !spells(call.pos, call.name.decoded) =>
        (value.name.decoded, value.pos)
      case _ => (call.name.decoded, call.pos)
    }
    val to = if (target.pos.isDefined && !target.isSynthetic) place(target.pos) else "\t"
    if (spells(at, word) && at != target.pos) s"${place(at)}\t$word\t$to\n" else ""
  }

  def isUnwritten(argument: Tree) = argument match {
    case Ident(name) => argument.symbol.isValueParameter && !spells(argument.pos, "_") && !spells(argument.pos, name.decoded)
    case _ => false
  }
  def spells(at: Position, word: String) =
    at.isDefined && at.source.content.startsWith(word, at.point) &&
      !(word.last.isLetterOrDigit && at.source.content.lift(at.point + word.length).exists(_.isLetterOrDigit))
  def place(at: Position) = s"${at.source.path}\t${at.line}"
}
