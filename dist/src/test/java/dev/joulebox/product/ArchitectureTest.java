package dev.joulebox.product;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.conditions.ArchConditions.be;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.methods;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.nio.file.Files;
import java.time.Instant;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String OURS = "dev.joulebox..";
    private static final String PLUMBING = "dev.joulebox.plumbing..";
    private static final String CORPUS = "dev.joulebox.corpus..";
    private static final String POLICY = "dev.joulebox.policy..";
    private static final String ANALYZER = "dev.joulebox.analyzer..";

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/joulebox/testing/"))
            .importPackages("dev.joulebox");

    @Test
    void theCorpusAndThePolicyLoaderStandAlone() {
        for (String module : new String[] {CORPUS, POLICY}) {
            noClasses()
                    .that()
                    .resideInAPackage(module)
                    .should()
                    .dependOnClassesThat(resideInAPackage(OURS).and(not(resideInAnyPackage(module, PLUMBING))))
                    .check(CLASSES);
        }
    }

    @Test
    void theRuntimeDependsOnThePolicyLoaderAlone() {
        noClasses()
                .that()
                .resideOutsideOfPackages(CORPUS, POLICY, ANALYZER)
                .should()
                .dependOnClassesThat(resideInAnyPackage(CORPUS, ANALYZER))
                .check(CLASSES);
    }

    @Test
    void theAnalyzerTouchesTheRuntimeOnlyAtItsEdge() {
        noClasses()
                .that()
                .resideInAPackage(ANALYZER)
                .and()
                .resideOutsideOfPackages("dev.joulebox.analyzer.subjects..", "dev.joulebox.analyzer.cli..")
                .should()
                .dependOnClassesThat(
                        resideInAPackage(OURS).and(not(resideInAnyPackage(PLUMBING, CORPUS, POLICY, ANALYZER))))
                .check(CLASSES);
    }

    @Test
    void classificationReadsNoFileClockHintOrEnvironment() {
        noClasses()
                .that()
                .resideInAPackage("dev.joulebox.analyzer")
                .should()
                .dependOnClassesThat(resideInAPackage("dev.joulebox.analyzer.*..")
                        .or(resideInAnyPackage(
                                "java.io..",
                                "java.net..",
                                "java.sql..",
                                "dev.joulebox.corpus.triage..",
                                "dev.joulebox.corpus.store..",
                                "dev.joulebox.corpus.feed..")))
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(Files.class, System.class, Instant.class)
                .orShould()
                .callMethod(LocalDate.class, "now")
                .check(CLASSES);
    }

    @Test
    void outputsRenderTheResultAndNeverClassify() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.joulebox.analyzer.report..", "dev.joulebox.analyzer.gate..")
                .should()
                .dependOnClassesThat()
                .haveSimpleName("Classifier")
                .check(CLASSES);
    }

    @Test
    void onlyAMainMethodExits() {
        methods()
                .that()
                .doNotHaveName("main")
                .should(be(describe(
                        "free of System.exit",
                        method -> method.getMethodCallsFromSelf().stream()
                                .noneMatch(
                                        call -> call.getTarget().getFullName().equals("java.lang.System.exit(int)")))))
                .check(CLASSES);
    }
}
