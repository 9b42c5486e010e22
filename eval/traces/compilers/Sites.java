// A plugin of kotlinc. Writes each call that the compiler has resolved to TRACE_OUT, as recorders.js reads it, and stops there.
import java.nio.file.*;
import java.util.*;
import java.util.regex.*;
import kotlin.Unit;
import org.jetbrains.kotlin.backend.common.extensions.*;
import org.jetbrains.kotlin.compiler.plugin.CompilerPluginRegistrar;
import org.jetbrains.kotlin.config.CompilerConfiguration;
import org.jetbrains.kotlin.ir.IrElement;
import org.jetbrains.kotlin.ir.declarations.*;
import org.jetbrains.kotlin.ir.expressions.*;
import org.jetbrains.kotlin.ir.util.IrUtilsKt;
import org.jetbrains.kotlin.ir.visitors.IrVisitor;

public class Sites extends CompilerPluginRegistrar implements IrGenerationExtension {
  private final Map<IrFile, String> texts = new HashMap<>();
  private final List<String> rows = new ArrayList<>();

  public String getPluginId() { return "sites"; }
  public boolean getSupportsK2() { return true; }
  public void registerExtensions(ExtensionStorage storage, CompilerConfiguration configuration) {
    storage.registerExtension(IrGenerationExtension.Companion, this);
  }

  public void generate(IrModuleFragment module, IrPluginContext context) {
    try {
      for (IrFile file : module.getFiles()) texts.put(file, Files.readString(Path.of(file.getFileEntry().getName())));
      for (IrFile file : module.getFiles())
        file.acceptChildren(new IrVisitor<Unit, Void>() {
          public Unit visitElement(IrElement element, Void none) {
            if (element instanceof IrFunctionAccessExpression call && call.getStartOffset() >= 0) note(file, call);
            element.acceptChildren(this, null);
            return Unit.INSTANCE;
          }
        }, null);
      Files.write(Path.of(System.getenv("TRACE_OUT")), rows);
    } catch (java.io.IOException error) {
      throw new java.io.UncheckedIOException(error);
    }
    System.exit(0);
  }

  private void note(IrFile file, IrFunctionAccessExpression call) {
    IrFunction callee = call.getSymbol().getOwner();
    while (callee instanceof IrSimpleFunction method && method.isFakeOverride()) callee = method.getOverriddenSymbols().get(0).getOwner();
    String name = callee.getName().asString(), declared = "\\bfun\\b[^{=]*?\\b" + Pattern.quote(name) + "`?\\s*\\(";
    IrDeclaration target = callee;
    // A primary constructor, and a data class's `copy`, are declared by the class.
    if (callee.getParent() instanceof IrClass owner) {
      if (callee instanceof IrConstructor) name = owner.getName().asString();
      if (callee instanceof IrConstructor made && !made.isPrimary()) declared = "\\bconstructor\\b";
      else if (callee instanceof IrConstructor || (owner.isData() && name.equals("copy"))) {
        target = owner;
        declared = "\\b(?:class|object)\\b";
      }
    }
    String site = place(file, call, "\\b" + Pattern.quote(name) + "`?(?=\\s*[(<{])");
    if (site == null || call instanceof IrEnumConstructorCall) return;
    IrFile home = IrUtilsKt.getFileOrNull(target);
    String to = texts.containsKey(home) ? place(home, target, declared) : null;
    rows.add(site + "\t" + name + "\t" + (to == null ? "\t" : to));
  }

  /** The file, and the line of the first match in an element's text. */
  private String place(IrFile file, IrElement element, String pattern) {
    if (element.getStartOffset() < 0) return null;
    Matcher match = Pattern.compile(pattern).matcher(texts.get(file)).region(element.getStartOffset(), element.getEndOffset());
    return match.find() ? file.getFileEntry().getName() + "\t" + (file.getFileEntry().getLineNumber(match.end() - 1) + 1) : null;
  }
}
