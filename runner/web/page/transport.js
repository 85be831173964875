// The viewer's controls: buttons, a slider and keys that move through a round.

const movesPerSecond = [1, 3, 10, 30, 100];

class Transport {
  /**
   * @param {number} last the last step
   * @param {(step: number) => void} onStep
   * @param {AbortSignal} left
   */
  constructor(last, onStep, left) {
    this.last = last;
    this.onStep = onStep;
    this.step = 0;
    this.timer = 0;
    this.speed = last > 300 ? 30 : last > 40 ? 10 : 3;
    this.slider = el("input", { type: "range", min: "0", max: String(last), "aria-label": "Move" });
    this.slider.addEventListener("input", () => this.jump(this.slider.valueAsNumber));
    this.counter = el("output");
    this.playButton = button("Play", "Play or pause (Space)", () => this.toggle());
    this.playButton.className = "primary";
    const speeds = menu("Speed", movesPerSecond.map((each) => [String(each), `${each} a second`]),
      String(this.speed), (value) => {
        this.speed = Number(value);
        if (this.timer) this.play();
      });
    this.element = el("div", { class: "transport" },
      el("div", { class: "buttons" },
        button("«", "First move (Home)", () => this.jump(0)),
        button("‹", "Back (Left)", () => this.jump(this.step - 1)),
        this.playButton,
        button("›", "Forward (Right)", () => this.jump(this.step + 1)),
        button("»", "Last move (End)", () => this.jump(last))),
      this.slider, this.counter, speeds);
    /** @type {Record<string, (stride: number) => void>} */
    this.keys = {
      ArrowLeft: (stride) => this.jump(this.step - stride),
      ArrowRight: (stride) => this.jump(this.step + stride),
      Home: () => this.jump(0),
      End: () => this.jump(last),
      " ": () => this.toggle(),
    };
    document.addEventListener("keydown", (event) => this.press(event), { signal: left });
    left.addEventListener("abort", () => this.pause());
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const action = this.keys[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target instanceof HTMLSelectElement) return;
    event.preventDefault();
    action(event.shiftKey ? 10 : 1);
  }

  /** @param {number} step */
  jump(step) {
    this.pause();
    this.go(step);
  }

  /** @param {number} step */
  go(step) {
    this.step = Math.min(Math.max(step, 0), this.last);
    this.slider.value = String(this.step);
    this.counter.value = `${this.step} / ${this.last}`;
    this.onStep(this.step);
  }

  toggle() {
    if (this.timer) return this.pause();
    if (this.step === this.last) this.go(0);
    this.play();
  }

  play() {
    this.pause();
    const [began, from] = [performance.now(), this.step];
    this.playButton.textContent = "Pause";
    this.timer = window.setInterval(() => {
      this.go(from + Math.round((performance.now() - began) / 1000 * this.speed));
      if (this.step === this.last) this.pause();
    }, 1000 / Math.min(this.speed, 30));
  }

  pause() {
    clearInterval(this.timer);
    this.timer = 0;
    this.playButton.textContent = "Play";
  }
}
