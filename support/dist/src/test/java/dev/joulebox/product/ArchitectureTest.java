package dev.joulebox.product;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.conditions.ArchConditions.be;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.methods;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.nio.file.Files;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String OURS = "dev.joulebox..";
    private static final String PLUMBING = "dev.joulebox.plumbing..";
    private static final String CORPUS = "dev.joulebox.corpus..";
    private static final String POLICY = "dev.joulebox.policy..";
    private static final String ANALYZER = "dev.joulebox.analyzer..";
    private static final String ASSESS = "dev.joulebox.assess..";

    private static final String[] OUTPUTS = Stream.of(
                    "report", "export", "html", "site", "gate", "history", "triage", "output", "fleet")
            .map(name -> "dev.joulebox.analyzer." + name + "..")
            .toArray(String[]::new);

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
                .resideOutsideOfPackages(CORPUS, POLICY, ANALYZER, ASSESS)
                .should()
                .dependOnClassesThat(resideInAnyPackage(CORPUS, ANALYZER, ASSESS))
                .check(CLASSES);
    }

    @Test
    void theAnalyzerKnowsNothingOfTheRuntimeOrOfCommandLines() {
        noClasses()
                .that()
                .resideInAPackage(ANALYZER)
                .should()
                .dependOnClassesThat(resideInAPackage(OURS)
                        .and(not(resideInAnyPackage(PLUMBING, CORPUS, POLICY, ANALYZER)))
                        .or(resideInAPackage("picocli..")))
                .check(CLASSES);
    }

    @Test
    void classificationReadsNoFileClockOrEnvironment() {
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
                                "dev.joulebox.corpus.git..",
                                "dev.joulebox.corpus.text..",
                                "dev.joulebox.corpus.feed..")))
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(Files.class, System.class, Instant.class)
                .orShould()
                .callMethod(LocalDate.class, "now")
                .check(CLASSES);
    }

    @Test
    void plumbingKnowsNothingOfJoulebox() {
        noClasses()
                .that()
                .resideInAPackage(PLUMBING)
                .should()
                .dependOnClassesThat(resideInAPackage(OURS).and(not(resideInAPackage(PLUMBING))))
                .check(CLASSES);
    }

    @Test
    void noPackageIsOnACycle() {
        slices().matching("dev.joulebox.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void noPackageIsCrowdedAndNoNameMeansTwoThings() {
        List<JavaClass> types = CLASSES.stream()
                .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                .toList();
        assertThat(types.stream().collect(Collectors.groupingBy(JavaClass::getPackageName, Collectors.counting())))
                .allSatisfy((name, count) -> assertThat(count).as(name).isLessThanOrEqualTo(32));
        assertThat(types).extracting(JavaClass::getSimpleName).doesNotHaveDuplicates();
        assertThat(types)
                .filteredOn(type -> type.getSimpleName().contains("Gate"))
                .isNotEmpty()
                .allMatch(type -> type.getPackageName().matches("dev\\.joulebox\\.(analyzer|assess).*"));
    }

    @Test
    void outputsReadTheRationaleAndNeverAReview() {
        noClasses()
                .that()
                .resideInAnyPackage(OUTPUTS)
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.joulebox.corpus.review..")
                .check(CLASSES);
    }

    @Test
    void outputsRenderTheResultAndNeverClassify() {
        noClasses()
                .that()
                .resideInAnyPackage(OUTPUTS)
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
